import gc

import pytest

from antecede.corpus.collector import collector_paused


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_the_collector_is_left_as_it_was_found_even_after_an_error(switch):
    switch()
    try:
        with pytest.raises(KeyError), collector_paused():
            assert not gc.isenabled()
            raise KeyError
        assert gc.isenabled() == (switch is gc.enable)
    finally:
        gc.enable()
