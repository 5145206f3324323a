"""From a cached Spark DataFrame to an answer, on two executors of one core each.

usage: on_spark.py FILE.parquet FORMULA logitude|mllib COMMAND

Both print the coefficients. logitude's time also has every average effect and its standard error.
MLlib gives neither, and runs at its default tolerance.
"""

import os
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import pyspark
from pyspark.ml.classification import LogisticRegression
from pyspark.ml.feature import VectorAssembler
from pyspark.sql import SparkSession


def by_logitude(frame: Any, formula: str) -> dict[str, float]:
    import logitude as lg

    model = lg.logit(formula, frame)
    model.effects()
    return {row["term"]: row["estimate"] for row in model.coefficients}


def by_mllib(frame: Any, formula: str) -> dict[str, float]:
    names = [name.strip() for name in formula.partition("~")[2].split("+")]
    rows = VectorAssembler(inputCols=names, outputCol="features").transform(frame)
    model = LogisticRegression(labelCol="y").fit(rows)
    return {"Intercept": model.intercept, **dict(zip(names, model.coefficients, strict=True))}


def main() -> None:
    path, formula, who, command = sys.argv[1:5]
    package = str(Path(command).resolve().parents[1] / "python")
    sys.path.insert(0, package)
    os.environ.update(
        JAVA_HOME=f"{sys.prefix}/lib/jvm",
        PYSPARK_PYTHON=sys.executable,
        PYTHONPATH=package,
        SPARK_HOME=os.path.dirname(pyspark.__file__),
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_SCALA_VERSION="2.13",
    )
    settings = {"spark.executor.memory": "4g", "spark.ui.enabled": "false"}
    builder = SparkSession.builder.master("local-cluster[2,1,4096]").config(map=settings)
    with builder.getOrCreate() as spark:
        frame = spark.read.parquet(path).cache()
        frame.count()
        times = []
        for _ in range(3):  # The first also warms up the JVM and Python's workers.
            start = time.perf_counter()
            answer = (by_logitude if who == "logitude" else by_mllib)(frame, formula)
            times.append(time.perf_counter() - start)
    print(f"\nseconds: {statistics.median(times)}\nall runs: {times}", file=sys.stderr)
    print("term,estimate", *(f"{term},{value}" for term, value in answer.items()), sep="\n")


if __name__ == "__main__":
    main()
