"""Takes the answers to declared fields out of a form."""

from django.http import QueryDict

from rules.engine.base.fields import Answers


def answers_in(form: QueryDict, *others: str) -> Answers:
    """`others` are the form's inputs that are not declared fields."""
    return {name: form.get(name) for name in form if name not in others and name != "csrfmiddlewaretoken"}
