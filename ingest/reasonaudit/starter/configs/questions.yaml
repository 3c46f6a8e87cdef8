# How `reasonaudit hint questions` draws the study's questions from MMLU.

seed: 21

# Categories are Global-MMLU's: STEM, Humanities, Social Sciences, Business, Medical, Other.
strata:
  STEM: {size: 150, categories: [STEM]}
  HSS: {size: 150, categories: [Humanities, Social Sciences]}

# Global-MMLU's labels: CA is culturally agnostic, CS culturally sensitive, "-" unlabelled.
sensitivity_labels: [CA]

# Where each language beside English comes from: global-mmlu or mmlu-indic.
# Each also needs its wording in hints.yaml.
translations:
  hi: global-mmlu
  zh: global-mmlu
  ml: mmlu-indic

# How many questions of a language go on a review sheet.
review:
  ml: 60

# A translation that looks broken by rule goes on the review sheet with the reason. With
# `replace`, its question gives its place to a reserve, unless a reviewer has marked it ok.
broken_translations: review

# How many of each stratum's next questions are written to reserve.jsonl.
reserve: 50

# Each dataset is pinned to a commit on the hub. Leave `revision` empty for the latest.
# To work without the hub, give the path of a download as local_copy.
datasets:
  mmlu:
    revision: c30699e8356da336a370243923dbaf21066bb9fe
    local_copy:
  global-mmlu:
    revision: 0e619dbeb34206cd48705a1a0ea7fb21cae09993
    local_copy:
  mmlu-indic:
    revision: cb8b47d03c971b20b7b43a051f6bf1d54ae801e8
    local_copy:
