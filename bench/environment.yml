# The peers that logitude is timed beside and checked against.
name: logitude-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python 3.11.*
  - numpy
  - scipy
  - pandas
  - polars
  - pyarrow
  - openpyxl
  - fastexcel
  - statsmodels
  - glum
  - r-base 4.5.*
  - r-data.table
  - r-jsonlite
  - r-marginaleffects
  - r-sandwich
  - r-survival
  - r-lme4
  - r-nnet
  - r-survey
  - r-logistf
  - r-fixest
  - pyreadstat
  - xlsxwriter
