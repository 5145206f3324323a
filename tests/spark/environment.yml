# Spark, for `make test-spark` and for the comparison with MLlib.
name: logitude-spark
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python 3.11.*
  - pyspark 4.*
  - openjdk 17.*
  - numpy
  - pandas 2.*
  - pyarrow
  - pytest
