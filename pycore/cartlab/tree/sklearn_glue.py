"""All that the package knows of scikit-learn. Nothing here imports it until it is needed."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any


def not_fitted(message: str) -> Exception:
    """The error for a model used before `fit`: a `ValueError`, scikit-learn's if installed."""
    if find_spec("sklearn") is None:
        return ValueError(message)
    from sklearn.exceptions import NotFittedError

    error: Exception = NotFittedError(message)
    return error


def conversion_warning() -> type[Warning]:
    """The category of the warning about a target given as a column."""
    if find_spec("sklearn") is None:
        return UserWarning
    from sklearn.exceptions import DataConversionWarning

    category: type[Warning] = DataConversionWarning
    return category


def tags(kind: str) -> Any:
    """What scikit-learn's tools need to know about a `"classifier"` or a `"regressor"`."""
    from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

    return Tags(
        estimator_type=kind,
        target_tags=TargetTags(required=True),
        classifier_tags=ClassifierTags() if kind == "classifier" else None,
        regressor_tags=RegressorTags() if kind == "regressor" else None,
        input_tags=InputTags(allow_nan=True),
    )


def named_scorer(name: str) -> Any:
    """scikit-learn's scorer of this name, or `None` if there is no such."""
    if find_spec("sklearn") is None:
        return None
    from sklearn.metrics import get_scorer, get_scorer_names

    return get_scorer(name) if name in get_scorer_names() else None


def metadata_request(owner: str, wishes: Mapping[str, Any]) -> Any:
    """For metadata routing: that `fit` and `score` take `sample_weight`, and whether to pass it."""
    from sklearn.utils.metadata_routing import MetadataRequest

    request = MetadataRequest(owner=owner)
    for method in ("fit", "score"):
        getattr(request, method).add_request(param="sample_weight", alias=wishes.get(method))
    return request


def field_or_item(result: Any, key: Any) -> Any:
    """Index a named tuple by a field's name too, as scikit-learn's results allow."""
    if isinstance(key, str):
        return result._asdict()[key]
    return tuple.__getitem__(result, key)
