import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from retoma import RetomaError
from retoma._batch.journal import Journal
from retoma._resolver import SHIPPED

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def interrupted(cli, monkeypatch):
    """Run a command in this process, and press Ctrl-C once it has stored some documents."""

    def run(*arguments, after=3, **options):
        append, left = Journal.append, iter(range(after))

        def limited(self, record):
            if next(left, None) is None:
                raise KeyboardInterrupt
            append(self, record)

        with monkeypatch.context() as patch:
            patch.setattr(Journal, "append", limited)
            code, _, err = cli(*arguments, **options)
        assert (code, "run it again with --resume" in err) == (130, True)

    return run


def head(text, count):
    return "".join(text.splitlines(keepends=True)[:count])


def test_real_kills(start, cli, corpus, out, results, expected, until, grown):
    size = 0
    for flags in ([], ["--resume"]):
        process = start("resolve", corpus, "-o", out, "--threads", 1, *flags)
        until(lambda: grown(size + 500))  # noqa: B023
        process.kill()
        assert (process.wait(), out.exists()) == (-signal.SIGKILL, False)
        size = results.stat().st_size
    code, _, err = cli("resolve", corpus, "-o", out, "--resume")
    assert (code, out.read_text("utf-8")) == (0, expected)
    assert 4 <= int(err.split()[3]) < 60, err
    assert sorted(out.parent.iterdir()) == [corpus, out]


@pytest.mark.parametrize(("event", "name"), [("os.rename", ".gz."), ("os.remove", "job.json")])
def test_a_kill_as_the_output_appears(start, cli, save, rows, tmp_path, expected, event, name):
    corpus, out = save(rows[:3]), tmp_path / "out.jsonl.gz"
    fatal = f"e == {event!r} and {name!r} in (n := os.path.basename(a[0])) and n[:4] != '.job'"
    hook = f"sys.addaudithook(lambda e, a: {fatal} and os.kill(os.getpid(), signal.SIGKILL))"
    assert start("resolve", corpus, "-o", out, first=hook).wait() == -signal.SIGKILL
    assert out.exists() == (event == "os.remove")
    assert cli("resolve", corpus, "-o", out, "--resume").err.endswith("after 3 documents\n")
    assert gzip.decompress(out.read_bytes()).decode() == head(expected, 3)
    assert sorted(tmp_path.iterdir()) == [corpus, out]


def test_a_write_torn_at_any_byte_loses_only_itself(out, results):
    journal, ends = Journal(out), []
    for number in range(3):
        journal.append({"n": number})
        ends.append(journal.size)
    whole = results.read_bytes()
    for cut in range(len(whole) + 1):
        for tail in (b"", b"\0" * 40):  # A power cut may leave zeros.
            results.write_bytes(whole[:cut] + tail)
            sound = sum(end <= cut for end in ends)
            assert [record["n"] for record in journal.records()] == list(range(sound))
            journal.append({"n": sound})
            assert [record["n"] for record in journal.records()] == list(range(sound + 1))
    journal.close(keep=False)


@pytest.mark.parametrize("room", [1500, 4000], ids=["while it runs", "as it writes the output"])
def test_a_full_disk(start, cli, save, rows, out, expected, room):
    corpus = save(rows[:10])
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    process = start("resolve", corpus, "-o", out, first=f"sys.dont_write_bytecode = True; {limit}")
    err = process.communicate()[1]
    assert (process.returncode, err.count("\n"), out.exists()) == (1, 1, False)
    assert "--resume" in err
    done = int(cli("resolve", corpus, "-o", out, "--resume").err.split()[3])
    assert done == 10 if room == 4000 else 0 < done < 10
    assert out.read_text("utf-8") == head(expected, 10)


@pytest.mark.parametrize(
    "arguments",
    [
        ["resolve", "-f", "conllu"],
        ["resolve", "-f", "xml"],
        ["resolve", "-f", "csv"],
        ["rewrite", "-f", "text"],
        ["rewrite", "--chunk", 5],
    ],
    ids=str,
)
def test_every_format_resumes(cli, interrupted, save, rows, out, arguments):
    corpus = save(rows[:4])
    interrupted(*arguments, corpus, "-o", out, after=2)
    assert "after 2 documents" in cli(*arguments, corpus, "-o", out, "--resume").err
    assert out.read_bytes().decode() == cli(*arguments, corpus).out


def test_another_job_is_refused(cli, interrupted, save, rows, out, results, tmp_path, expected):
    corpus, model = save(rows[:5]), shutil.copytree(SHIPPED / "default", tmp_path / "model")
    interrupted("resolve", corpus, "-o", out, "--model", model)
    before = results.read_bytes()

    def refusal(*arguments):
        code, _, err = cli(*arguments, "-o", out, "--resume")
        assert (code, err.count("\n"), results.read_bytes()) == (1, 1, before)
        return err.partition("with another ")[2].partition(". ")[0]

    assert refusal("resolve", corpus) == "model"
    assert refusal("rewrite", corpus, "--model", model) == "command"
    for flags in (["--singletons"], ["--threshold", 0.9], ["--format", "xml"]):
        assert refusal("resolve", corpus, "--model", model, *flags) == flags[0]
    assert refusal("resolve", save([*rows[:4], rows[9]]), "--model", model) == "input"
    (model / "extra.bin").write_bytes(b"1")
    assert refusal("resolve", save(rows[:5]), "--model", model) == "model"
    (model / "extra.bin").unlink()
    assert cli("resolve", corpus, "--model", model, "-o", out, "--resume", "--threads", 1).code == 0
    assert out.read_text("utf-8") == head(expected, 5).replace("default", str(model))


def test_standard_input_must_begin_as_before(cli, interrupted, save, rows, out, expected):
    lines, other = save(rows[:5]).read_bytes(), save([rows[0], *rows[2:]]).read_bytes()
    interrupted("resolve", "-", "-o", out, stdin=lines)
    assert "document 2 differs" in cli("resolve", "-", "-o", out, "--resume", stdin=other).err
    assert "after 3 documents" in cli("resolve", "-", "-o", out, "--resume", stdin=lines).err
    assert out.read_text("utf-8") == head(expected, 5)


def test_nothing_to_resume(cli, save, rows, out, expected):
    out.write_text("from some other job")
    assert "from the beginning" in cli("resolve", save(rows[:2]), "-o", out, "--resume").err
    assert out.read_text("utf-8") == head(expected, 2)
    assert "needs -o" in cli("resolve", save(rows[:2]), "--resume").err


def test_a_finished_job_is_left_alone(cli, save, rows, out):
    command = ["resolve", save([rows[0], "{"]), "-o", out, "--on-error", "skip"]
    assert cli(*command).code == 3
    before, journal = out.stat(), Journal(out)
    receipt = journal.receipt()
    journal.close(keep=False)
    if not receipt:
        pytest.skip("this file system has no extended attributes")
    code, _, err = cli(*command, "--resume")
    assert (code, "is finished" in err) == (3, True)
    save(rows[:2])
    assert "another input" in cli(*command, "--resume").err
    assert out.stat().st_ino == before.st_ino


def test_without_the_flag_a_job_starts_again(cli, interrupted, save, rows, out, expected):
    interrupted("resolve", save(rows[5:10]), "-o", out)
    assert "starting again" in cli("resolve", save(rows[:2]), "-o", out).err
    assert out.read_text("utf-8") == head(expected, 2)


@pytest.mark.parametrize(("content", "cause"), [({"version": 2}, "has version 2"), ([], "damaged")])
def test_progress_that_cannot_be_read(cli, interrupted, corpus, out, results, content, cause):
    interrupted("resolve", corpus, "-o", out, after=1)
    results.with_name("job.json").write_text(json.dumps(content))
    code, _, err = cli("resolve", corpus, "-o", out, "--resume")
    assert (code, cause in err, results.exists()) == (1, True, True)


def test_two_jobs_cannot_share_an_output(start, cli, corpus, out, results, until, expected):
    first = start("resolve", "-", "-o", out, stdin=subprocess.PIPE, encoding="utf-8")
    until(results.with_name("job.json").exists)
    assert "another retoma is writing" in cli("resolve", corpus, "-o", out, "--resume").err
    first.communicate(head(corpus.read_text("utf-8"), 2))
    assert out.read_text("utf-8") == head(expected, 2)


def test_the_lock_on_windows(out, monkeypatch):
    locked = set()

    def locking(descriptor, mode, count):
        region = os.fstat(descriptor).st_ino, os.lseek(descriptor, 0, os.SEEK_CUR), count
        assert mode == "without waiting"
        if region in locked:
            raise PermissionError
        locked.add(region)

    msvcrt = SimpleNamespace(locking=locking, LK_NBLCK="without waiting")
    monkeypatch.setitem(sys.modules, "msvcrt", msvcrt)
    monkeypatch.setattr("retoma._batch.journal.sys", SimpleNamespace(platform="win32"))
    first = Journal(out)
    first.append({"n": 0})
    with pytest.raises(RetomaError, match="another retoma is writing it"):
        Journal(out)
    first.close(keep=False)


def test_a_bad_line_can_be_mended_and_the_job_resumed(cli, save, rows, out, expected):
    err = cli("resolve", save([*rows[:20], "{", rows[21]]), "-o", out).err
    assert ("in.jsonl:21: broken JSON" in err, "--resume" in err, out.exists()) == (1, 1, 0)
    assert "document 1 differs" in cli("resolve", save(rows[1:22]), "-o", out, "--resume").err
    assert "after 20 documents" in cli("resolve", save(rows[:22]), "-o", out, "--resume").err
    assert out.read_text("utf-8") == head(expected, 22)


def test_skipped_documents_are_listed_once(cli, interrupted, save, rows, out, expected):
    command = ["resolve", save([rows[0], "{", rows[1], "7", rows[2]]), "-o", out]
    interrupted(*command, "--on-error", "skip")
    assert cli(*command, "--on-error", "skip", "--resume").code == 3
    errors = out.with_name("out.jsonl.errors.jsonl").read_text().splitlines()
    assert [json.loads(line)["line"] for line in errors] == [2, 4]
    assert out.read_text("utf-8") == head(expected, 3)
