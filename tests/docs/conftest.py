import pytest

# For a diff when a shown output is stale.
pytest.register_assert_rewrite("commands", "reader")
