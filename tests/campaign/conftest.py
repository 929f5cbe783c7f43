import pytest

import pyrules


@pytest.fixture
def mara():
    """Might 4, Vitality 4, Stamina 3, Guts 4, Psyche 2; a mail shirt that stops 3."""
    return pyrules.sample("essence-energy", "mara").character
