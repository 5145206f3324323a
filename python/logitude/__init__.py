"""Models of yes/no outcomes that answer in probabilities.

    import logitude as lg

    model = lg.logit("visited ~ plan + age + I(age^2)", data=frame)
    print(model)                        # effects, odds ratios, coefficients, the result in words
    model.effects(of="age", by="plan")  # any change in probability, for anyone
    model.predict(at={"age": [20, 60]}).to_pandas()

`data` is a pandas or Polars frame, an Arrow table or a dict of arrays. Keywords are the options of
the `logitude` command, with `_` for `-`.
"""

from ._engine import version as __version__
from ._errors import DataError, Error, NoAnswerError, Note, NoteWarning, RequestError
from ._figure import Figure
from ._model import Model, load
from ._report import Report
from ._table import Result, Table
from ._verbs import (
    clogit,
    cloglog,
    compare,
    convert,
    crosstab,
    fit,
    logit,
    lpm,
    mlogit,
    probit,
    report,
)

__all__ = [
    "DataError",
    "Error",
    "Figure",
    "Model",
    "NoAnswerError",
    "Note",
    "NoteWarning",
    "Report",
    "RequestError",
    "Result",
    "Table",
    "__version__",
    "clogit",
    "cloglog",
    "compare",
    "convert",
    "crosstab",
    "fit",
    "load",
    "logit",
    "lpm",
    "mlogit",
    "probit",
    "report",
]

# Tracebacks, help and pickles then use the public names.
for _name in __all__:
    if _name != "__version__":
        globals()[_name].__module__ = __name__
