"""What is timed against what. To add a comparison, add an entry, and its peer in peers/."""

from dataclasses import dataclass, replace

from programs import Program, logitude, peer
from workloads import CLAIMS, DENSE, HEALTH, LAB, PANEL, REGISTRY, SURVEY, WIDE, Workload


@dataclass(frozen=True)
class Comparison:
    name: str
    workload: Workload
    ours: Program
    theirs: Program
    target: float | None = None  # The least that their time over ours may be.
    suffix: str = ".csv"
    formula: str = ""  # In place of the workload's; {predictors} stands for its right-hand side.
    # How far the answers may differ, relatively. None if the two answer different questions.
    tolerance: float | None = 1e-6
    most_seconds: float | None = None  # That we may take, whatever the peer does.
    most_bytes: float | None = None  # In place of the usual bound, and with mapped files counted.


def in_memory(name: str, who: str, library: str) -> Program:
    return peer(name, "in_memory.py", "{formula}", who, library, "{logitude}")


def by_hand(name: str, workload: Workload, *options: str, suffix: str = ".csv") -> Comparison:
    """Average effects beside a script that takes the same options."""
    ours = logitude("fit", "--table", "effects", *options)
    return Comparison(name, workload, ours, variant(*options), target=2, suffix=suffix)


def variant(*options: str) -> Program:
    return peer("Polars and NumPy", "numpy_variants.py", "{formula}", *options)


def other_job(
    name: str, workload: Workload, ours: Program, theirs: Program, formula: str = ""
) -> Comparison:
    """The peer does only a part of what we do, or lays it out in another way."""
    return Comparison(name, workload, ours, theirs, target=2, formula=formula, tolerance=None)


def in_r(package: str) -> Program:
    return peer(f"{package}, fit only", "r_fit.R", "{formula}", package)


def on_spark(name: str) -> Program:
    return peer(name, "on_spark.py", "{formula}", name.lower(), "{logitude}")


def library(*options: str) -> Program:
    return Program("the C++ library", ("{programs}/passes", "{data}", "{formula}", *options))


FIT = logitude("fit", "--table", "effects")
NUMPY = peer("Polars and NumPy", "numpy_logit.py")
FROM_PANDAS = in_memory("logitude", "logitude", "pandas")
FROM_POLARS = in_memory("logitude", "logitude", "polars")
NUMPY_ALONE = in_memory("NumPy", "numpy", "polars")

COMPARISONS = [
    Comparison("lab", LAB, FIT, peer("statsmodels", "statsmodels_logit.py"), target=20),
    Comparison("dense-csv", DENSE, FIT, NUMPY, target=2),
    Comparison("dense-parquet", DENSE, FIT, NUMPY, target=4, suffix=".parquet"),
    # Our time includes the effects, though only coefficients are printed. nnet stops short of the
    # maximum, by a few hundredths of a standard error.
    Comparison(
        "panel-multinomial",
        PANEL,
        logitude("fit", "--model", "mlogit", "--table", "coefficients"),
        peer("nnet", "nnet.R", "{formula}"),
        target=10,
        formula="choice ~ {predictors}",
        tolerance=0.1,
    ),
    Comparison("memory-dense", DENSE, FROM_POLARS, NUMPY_ALONE, target=6, suffix=".parquet"),
    Comparison("memory-wide", WIDE, FROM_POLARS, NUMPY_ALONE, target=4, suffix=".parquet"),
    Comparison(
        "memory-claims",
        CLAIMS,
        FROM_PANDAS,
        in_memory("glum, fit only", "glum", "pandas"),
        target=8,
        suffix=".parquet",
        tolerance=None,
    ),
    Comparison(
        "memory-lab",
        LAB,
        FROM_PANDAS,
        in_memory("statsmodels", "statsmodels", "pandas"),
        suffix=".parquet",
        most_seconds=0.001,
    ),
    Comparison(
        "import",
        LAB,
        peer("logitude", "import_time.py", "logitude", "{logitude}"),
        peer("statsmodels", "import_time.py", "statsmodels.formula.api", "{logitude}"),
        tolerance=None,
        most_seconds=0.05,
    ),
    Comparison(
        "claims-by-state",
        CLAIMS,
        logitude("effects", "--by", "state"),
        FIT,
        target=0.5,
        suffix=".parquet",
        tolerance=None,
    ),
    Comparison(
        "panel-conditional",
        PANEL,
        logitude("fit", "--model", "clogit", "--group", "id", "--table", "coefficients"),
        peer("survival", "grouped_logit.R", "{formula}", "conditional"),
        target=10,
    ),
    # lme4's default is the Laplace approximation, whose estimates are not the maximum's.
    Comparison(
        "panel-random-intercept",
        PANEL,
        logitude("fit", "--table", "coefficients"),
        peer("lme4, Laplace", "grouped_logit.R", "{formula}", "random"),
        target=100,
        formula="y ~ {predictors} + (1 | id)",
        tolerance=0.05,
    ),
    # Our time includes every effect. The two draw different resamples, so standard errors differ.
    Comparison(
        "bootstrap",
        HEALTH,
        logitude("fit", "--covariance", "bootstrap", "--table", "coefficients"),
        peer("glm.fit in a loop", "glm_bootstrap.R", "{formula}", "1000"),
        target=50,
        tolerance=0.15,
    ),
    # marginaleffects copies the data for each cell, so it gets a size that fits in memory. Its
    # standard errors come from finite differences, at glm's looser convergence.
    Comparison(
        "claims-grid",
        replace(CLAIMS, rows=10_000),
        logitude("predict", "--at", "age=20:69:1", "--at", "female=0,1"),
        peer("marginaleffects", "marginaleffects.R", "{formula}", "grid"),
        tolerance=1e-3,
    ),
    Comparison(
        "claims-rows",
        replace(CLAIMS, rows=100_000),
        logitude("predict", "--rows"),
        peer("marginaleffects", "marginaleffects.R", "{formula}", "rows"),
        tolerance=1e-3,
    ),
    Comparison("library-dense", DENSE, library(), NUMPY_ALONE, target=6, suffix=".parquet"),
    Comparison("library-avx2", DENSE, library("avx2"), NUMPY_ALONE, target=2, suffix=".parquet"),
    by_hand("width-gaps", SURVEY),
    by_hand("width-probit", SURVEY, "--model", "probit"),
    by_hand("width-cloglog", SURVEY, "--model", "cloglog"),
    by_hand("width-lpm", SURVEY, "--model", "lpm"),
    by_hand("width-weights", SURVEY, "--weights", "w"),
    by_hand("width-clusters", SURVEY, "--cluster", "id"),
    by_hand("width-hc3", SURVEY, "--covariance", "hc3"),
    by_hand("width-unused-text", REGISTRY),
    by_hand("width-gzip", SURVEY, suffix=".csv.gz"),
    by_hand("width-feather", SURVEY, suffix=".feather"),
    by_hand("width-workbook", PANEL, suffix=".xlsx"),
    by_hand("width-stata", SURVEY, suffix=".dta"),
    by_hand("width-spss", replace(SURVEY, rows=200_000), suffix=".sav"),
    *(
        other_job(
            f"width-rows-{kind}",
            SURVEY,
            logitude("predict", "--rows", "-o", f"{{scratch}}.{kind}"),
            variant("--job", "rows", "-o", f"{{scratch}}.{kind}"),
        )
        for kind in ("csv", "parquet")
    ),
    other_job("width-test", SURVEY, logitude("test", "effect(x1) / effect(x2)"), variant()),
    other_job(
        "width-compare", SURVEY, logitude("compare", "y ~ x1 + x2"), variant("--job=compare")
    ),
    other_job("width-diagnose", SURVEY, logitude("diagnose"), variant("--job=diagnose")),
    other_job(
        "width-crosstab",
        CLAIMS,
        logitude("crosstab"),
        variant("--job=crosstab"),
        "y ~ plan + state",
    ),
    other_job("width-splines", SURVEY, FIT, in_r("fixest"), "y ~ ns(x4, 5) + ns(x5, 5) + x6"),
    other_job(
        "width-levels",
        replace(REGISTRY, rows=300_000),
        FIT,
        in_r("fixest"),
        "y ~ {predictors} + clinic",
    ),
    Comparison(
        "width-survey",
        replace(SURVEY, rows=100_000),
        logitude("fit", "--table=coefficients", "--weights=w", "--cluster=id", "--strata=stratum"),
        in_r("survey"),
        target=2,
        tolerance=1e-4,
    ),
    Comparison(
        "width-firth",
        replace(SURVEY, rows=20_000),
        logitude("fit", "--table=coefficients", "--firth"),
        in_r("logistf"),
        target=2,
        tolerance=1e-2,
    ),
    *(
        other_job(
            f"width-{kind}",
            LAB,
            logitude(verb, *options, f"{{scratch}}.{kind}"),
            peer("statsmodels, text only", "statsmodels_logit.py"),
        )
        for verb, kind, *options in [
            ("fit", "docx", "-o"),
            ("fit", "xlsx", "-o"),
            ("fit", "tex", "-o"),
            ("fit", "png", "--plot"),
            ("report", "html", "-o"),
        ]
    ),
    Comparison(
        "scale-streaming",
        replace(CLAIMS, rows=100_000_000),
        logitude("fit", "--table", "effects", "--memory", "800M"),
        replace(FIT, name="logitude, in memory"),
        target=1 / 3,
        suffix=".parts",
        tolerance=1e-10,
        most_bytes=1e9,
    ),
    Comparison(
        "scale-spark",
        replace(DENSE, rows=4_000_000),
        on_spark("logitude"),
        on_spark("MLlib"),
        target=2,
        suffix=".parquet",
        tolerance=1e-2,
    ),
]
