"""nbval compares a verdict's sentence, but not its record, which has an answer's every digit."""

from nbval.plugin import IPyNbFile

from carrom.lessons._exercises.in_notebook import MEDIA_TYPE


def pytest_collectstart(collector):
    if isinstance(collector, IPyNbFile):
        collector.skip_compare += (MEDIA_TYPE,)
