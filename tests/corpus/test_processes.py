import os
import subprocess
import sys

import psutil
import pytest

from tweetsearch.corpus.indexing.processes import second_process

PARENT = """
from tweetsearch.corpus.indexing.processes import second_process
with second_process() as pool:
    print(pool.submit(abs, -1).result(), flush=True)
    input()
"""


def test_the_death_of_the_second_process_is_an_error():
    with pytest.raises(ChildProcessError), second_process() as pool:
        pool.submit(os._exit, 1).result()


def test_it_does_not_outlive_a_parent_that_is_killed():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        assert parent.stdout.readline() == b"1\n"
        assert psutil.Process(parent.pid).children()
        parent.kill()
        # The children share these pipes, which end only when the last of them has gone.
        assert parent.communicate(timeout=60)[0] == b""
