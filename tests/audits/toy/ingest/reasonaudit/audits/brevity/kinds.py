from reasonaudit.readers import values as v
from reasonaudit.readers.kind import COMMON, Kind, all_of

KINDS = [
    Kind(
        "word-counts",
        COMMON | all_of(v.NAME, "model qid treatment") | {"lang": v.LANGUAGE, "n_words": v.COUNT},
        signature=("qid", "n_words"),
        required=("model", "qid", "n_words"),
        key=("model", "qid", "lang", "treatment"),
    )
]
