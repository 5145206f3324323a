"""Average slopes of a logit, as a statsmodels user gets them.

usage: statsmodels_logit.py FILE.csv     (`y` on all other columns)
"""

import sys

import pandas as pd
import statsmodels.api as sm

data = pd.read_csv(sys.argv[1])
outcome = data.pop("y")
slopes = sm.Logit(outcome, sm.add_constant(data)).fit(disp=False).get_margeff()
print("term,estimate,std_error")
for row in zip(data.columns, slopes.margeff, slopes.margeff_se, strict=True):
    print(*row, sep=",")
