"""Which tests apply to Windows. It is a pytest plugin, which `.ci/windows` loads."""

import pytest

TESTS = [
    "tests/windows",
    "tests/end_to_end/test_crashes.py",
    "tests/server/db",
    "tests/server/features/test_backups.py",
    "tests/server/api/test_core_protocol.py",
    "tests/server/transport/test_listener.py",
    "tests/protocol",
    "tests/engine/test_shuffle.py",
    "tests/engine/test_vectors.py",
]
"""Those that run unless others are named."""

LEFT_OUT = {
    "They start programs that are installed for Linux.": [
        "postgres",
        "test_the_release_opens",
        "test_the_asyncapi_projects_own_parser",
        "test_generated_typescript_types",
    ],
    "They use Linux's mounts, limits or locales.": [
        "test_a_full_disk",
        "test_a_disk_with_no_room",
        "test_the_server_raises_its_own_limit",
        "test_a_path_that_the_locale_cannot_spell",
    ],
    "They move or delete the open database, which Windows does not allow.": [
        "test_a_database_that_goes",
        "test_a_folder_that_is_moved_back",
        "test_a_rescued_copy_that_goes",
        "test_a_stop_just_after_the_folder_went",
    ],
    "Windows has only Ctrl-C, which stands for SIGINT.": ["[SIGTERM]"],
}
"""For each reason, parts of tests' ids."""


def pytest_configure(config):
    if config.args_source != pytest.Config.ArgsSource.ARGS:
        config.args = TESTS


def pytest_collection_modifyitems(config, items):
    parts = [part for listed in LEFT_OUT.values() for part in listed]
    left_out = [item for item in items if any(part in item.nodeid for part in parts)]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]
