"""Revisions from repositories of every kind, and their manifests."""

import os

from support.harness import DaemonCase, Repository, main, manifest

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 12345\n"


def snapshot(path):
    return {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in path.rglob("*") if file.is_file()}


class Checkout(DaemonCase):
    def history(self, name="operator"):
        """Three commits whose build prints their number."""
        repository = self.operator(name, build="cat number")
        commits = [repository.commit({"number": f"<{number}>\n"}) for number in range(3)]
        repository.git("tag", "-a", "v1", "-m", "v1", commits[1])
        repository.git("branch", "old", commits[0])
        return repository, commits

    def assert_built(self, job, commit, text):
        self.assertEqual(job["runs"][-1]["commit"], commit)
        self.assertIn(text, self.ctl("logs", job["id"]).stdout)

    def clone(self, source, name, *words):
        source.git("clone", "-q", *words, f"file://{source.path}", self.directory / name)
        return Repository(self.directory / name, self.environment)

    def with_submodules(self):
        inner = self.repository("inner")
        inner.commit({"deep.h": "<deep>\n"})
        library = self.repository("library")
        library.git("submodule", "add", "-q", "../inner", "inner")
        library.commit({"lib.h": "<first>\n"})
        repository = self.operator(build="cat third/lib/lib.h third/lib/inner/deep.h")
        repository.git("submodule", "add", "-q", "../library", "third/lib")
        first = repository.commit({})
        library.commit({"lib.h": "<second>\n"})
        repository.git("submodule", "update", "-q", "--init", "--remote", "third/lib")
        second = repository.commit({})
        repository.git("submodule", "update", "-q", "--init", "--recursive")
        return repository, first, second

    def test_any_name_of_a_revision_works_and_the_repository_is_not_touched(self):
        repository, commits = self.history("算子 repo")
        repository.write({"number": "<uncommitted>\n"})
        before = snapshot(repository.path)

        for name, number in (("old", 0), ("v1", 1), ("HEAD", 2), ("HEAD~2", 0), (commits[1][:8], 1)):
            with self.subTest(name):
                self.assert_built(self.submit(repository, "--rev", name), commits[number], f"<{number}>")
        self.assertEqual(snapshot(repository.path), before)
        self.refused("submit", "--repo", repository.path, "--rev", "nowhere", saying="nowhere")

    def test_a_project_is_mirrored_and_fetched_for_every_job(self):
        repository, commits = self.history()
        self.start({"projects": {"op": {"url": f"file://{repository.path}"}, "gone": {"url": "gone"}}})

        for name, number in (("old", 0), ("v1", 1), ("main~2", 0), ("HEAD", 2), (commits[1][:8], 1)):
            with self.subTest(name):
                self.assert_built(self.json("submit", "--project", "op", "--rev", name, "--wait"), commits[number], f"<{number}>")
        newest = repository.commit({"number": "<3>\n"})
        self.assert_built(self.json("submit", "--project", "op", "--wait"), newest, "<3>")
        self.assertIn("nowhere", self.json("submit", "--project", "op", "--rev", "nowhere", status=2)["error"]["message"])
        self.assertIn("cannot fetch", self.json("submit", "--project", "gone", status=4)["error"]["message"])

    def test_worktrees_subdirectories_and_bare_clones(self):
        repository, commits = self.history()
        repository.git("worktree", "add", "-q", self.directory / "linked", "old")
        (self.directory / "linked/sub").mkdir()

        self.assert_built(self.submit(Repository(self.directory / "linked/sub", {})), commits[0], "<0>")
        self.assert_built(self.submit(self.clone(repository, "bare.git", "--bare")), commits[2], "<2>")

    def test_a_shallow_clone_serves_and_says_when_it_is_too_shallow(self):
        repository, commits = self.history()
        shallow = self.clone(repository, "shallow", "--depth=2")

        self.assert_built(self.submit(shallow, "--baseline", "HEAD~1"), commits[2], "<1>")
        self.refused("submit", "--repo", shallow.path, "--baseline", "HEAD~2", saying="shallow.*git fetch")

    def test_submodules_follow_each_revision(self):
        repository, first, second = self.with_submodules()
        self.start({"projects": {"op": {"url": str(repository.path), "submodule_urls": [str(self.directory)]}}})

        for source in (("--repo", repository.path), ("--project", "op")):
            with self.subTest(source[0]):
                self.assert_built(self.json("submit", *source, "--rev", "HEAD~1", "--wait"), first, "<first>\n<deep>")
                self.assert_built(self.json("submit", *source, "--wait"), second, "<second>\n<deep>")
        self.refused("submit", "--repo", self.clone(repository, "plain").path, saying="third/lib.*git submodule update")

    def test_modes_links_attributes_and_large_files_arrive(self):
        repository = self.operator(build="test -x link && test -L link && grep -q $'\\r' dos.bat && sha256sum -c sums",
                                   files={".gitattributes": "*.bat text eol=crlf\n", "dos.bat": "rem\n"})
        (repository.path / "link").symlink_to("program")
        (repository.path / "weights").write_bytes(os.urandom(3 << 20))
        repository.git("-c", "alias.sums=!sha256sum weights >sums", "sums")
        repository.commit({})
        self.assertEqual(self.submit(repository)["state"], "done")

    def test_what_libgit2_cannot_give_is_named(self):
        repository = self.operator(files={".gitattributes": "*.bin filter=lfs -text\n", "data/golden.bin": POINTER})
        self.refused("submit", "--repo", repository.path, saying="golden.bin.*LFS|LFS.*golden.bin")
        repository.commit({"msim.yaml": manifest(top={"ignore_lfs": ["data/*"]})})
        self.submit(repository)

        repository.git("config", "uploadpack.allowFilter", "true")
        self.refused("submit", "--repo", self.clone(repository, "partial", "--filter=blob:none", "--no-checkout").path, saying="partial clone")
        repository.git("init", "-q", "--object-format=sha256", self.directory / "sha256")
        self.refused("submit", "--repo", self.directory / "sha256", saying="SHA-256")
        self.refused("submit", "--repo", self.cann, saying="git repository")


class Manifests(DaemonCase):
    def test_faults_have_a_line_and_a_remedy(self):
        repository = self.repository()
        head = "version: 1\ncases:\n  add:\n    soc: Ascend910B1\n    run: [./add]\n"
        for text, saying in (
            (head + "    biuld: make\n", "msim.yaml:6.*did you mean 'build'"),
            (head + "    timeout: 90\n", "msim.yaml:6.*with its unit"),
            (head + "    shape: [8, 2048]\n", "msim.yaml:6.*8x2048"),
            (head + "    config: a.json\n", "exactly one of"),
            (head + "    workdir: ../up\n", "inside the repository"),
            (head + "    cores: [50]\n", "msim.yaml:6.*49"),
            (head + "    soc: Ascend910B2\n", "msim.yaml:6.*twice"),
            (head + "gate: {span: 2}\n", "msim.yaml:6.*percentage"),
            (head + "rules: {serial-stage: {}}\n", "did you mean 'serial-stages'"),
            (head + "\tbuild: x\n", "msim.yaml:6"),
            (head.replace("1", "2", 1), "version"),
        ):
            with self.subTest(saying):
                repository.commit({"msim.yaml": text})
                self.refused("submit", "--repo", repository.path, saying=saying)

    def test_a_given_manifest_serves_revisions_that_have_none(self):
        repository = self.operator()
        repository.commit({"msim.yaml": None})
        self.refused("submit", "--repo", repository.path, saying="no msim.yaml.*--manifest")

        text = "version: 1\r\ncases:\r\n  .base: &base {soc: Ascend910b1}\r\n  加法: {<<: *base, run: ./program}\r\n"
        for encoding in ("utf-8-sig", "utf-16"):
            (self.directory / "own.yaml").write_bytes(text.encode(encoding))
            self.assertEqual(self.submit(repository, "--manifest", "own.yaml")["runs"][0]["pair"], "加法 Ascend910B1")
        self.refused("submit", "--repo", repository.path, "--manifest", "own.yaml", "--case", "sub", saying="choose from: 加法")


if __name__ == "__main__":
    main()
