"""The product's settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["FORCELEDGER_DATA"] = _scratch = tempfile.mkdtemp(prefix="forceledger-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

from campaigns.site.settings import *  # noqa: E402, F403

HOST_NAMES = [*HOST_NAMES, "testserver"]  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # The real one is slow on purpose.
