"""The job of `cartlab fit`, as someone would write it with pandas and scikit-learn.

It tries just eight prices per leaf, where `cartlab` tries the whole pruning path.
"""

import sys

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

frame = pd.read_csv(sys.argv[1]).dropna(subset=["y"])
X, y = pd.get_dummies(frame.drop(columns="y")), frame["y"]
kind = DecisionTreeRegressor if y.dtype.kind == "f" else DecisionTreeClassifier
X, X_test, y, y_test = train_test_split(X, y, random_state=1)
path = kind(max_depth=12).cost_complexity_pruning_path(X, y).ccp_alphas
alphas = np.geomspace(np.median(path), path.max(), 8)
search = GridSearchCV(
    kind(max_depth=12), {"ccp_alpha": alphas}, cv=3 if len(frame) >= 25_000 else 5
).fit(X, y)
print(export_text(search.best_estimator_, feature_names=list(X.columns)))
print(search.score(X_test, y_test))
