"""Sizes far above real use. Past them a file is refused before it can fill the memory."""

MB = 2**20

# Any reply that a run logs must load again. A record takes some nine times its size in memory.
RECORD_BYTES = 256 * MB
NESTING = 100
COLUMNS = 2_000
SHEET_CELLS = 30_000_000
# A JSON document or a workbook is read whole; JSONL, CSV and Parquet are streamed.
DOCUMENT_BYTES = 512 * MB
# A compressed file may unpack to the larger of these.
UNPACKED_BYTES = 256 * MB
UNPACKED_RATIO = 200
# A recipe's result may take this much as JSON, and so many times the size of its folder.
RECIPE_BYTES = 256 * MB
RECIPE_RATIO = 20
RECIPE_MEMORY = "2GB"

BATCH_BYTES = 32 * MB
BATCH_ROWS = 50_000


def unpacked_limit(packed_bytes: int) -> int:
    return max(UNPACKED_BYTES, UNPACKED_RATIO * packed_bytes)
