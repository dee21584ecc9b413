import os
from contextlib import closing

from hairspring.cli import spool
from hairspring.cli.spool import Spool


def test_every_line_is_written_or_counted_when_the_reader_stalls(monkeypatch):
    monkeypatch.setattr(spool, "MAX_WAITING_LINES", 10)
    reading, writing = os.pipe()
    with closing(Spool(writing, "%d")) as log, os.fdopen(reading) as reader:
        for _ in range(200):
            log.info("x" * 10_000)
        written = lost = 0
        while written + lost < 200:
            line = reader.readline()
            written, lost = (written + 1, lost) if line[0] == "x" else (written, lost + int(line))
    os.close(writing)
    assert written + lost == 200 > written
