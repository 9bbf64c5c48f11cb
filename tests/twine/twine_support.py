import html
import json
import subprocess

from program import FADEN, ProgramTest


def twee(story_format, text):
    return f'{text}\n\n:: StoryData\n{{"format": "{story_format}"}}\n'


def page(passages, start=1, name="A story", extra=""):
    body = "".join(
        f'\n<tw-passagedata pid="{pid}" name="{html.escape(title)}">{html.escape(text)}</tw-passagedata>'
        for pid, (title, text) in enumerate(passages.items(), 1)
    )
    return f'<tw-storydata name="{name}" startnode="{start}" format="Harlowe">{extra}{body}</tw-storydata>'


def names(report, kind):
    return sorted(
        found["name"] for found in report["findings"] if found["kind"] == kind and found.get("name")
    )


def verdict(report):
    return report["complete"], report["winnable"], report["dead_ends"], names(report, "broken_link")


class TwineTest(ProgramTest):
    def harlowe(self, text):
        return self.write("story.twee", twee("Harlowe", text))

    def sugarcube(self, text):
        return self.write("story.twee", twee("SugarCube", text))

    def play(self, story, *lines, options=()):
        """The views at the start and after each line."""
        done = self.faden("play", story, "--json", *options, lines=map(str, lines))
        views = [json.loads(line) for line in done.stdout.splitlines()]
        for view in views:
            view["text"] = view["text"].split("The end.")[0]
        return views

    def end_of(self, story, *lines, options=()):
        return self.play(story, *lines, options=options)[-1]

    def report(self, story, *options):
        done = subprocess.run([FADEN, "check", story, "--json", *options], capture_output=True, env=self.env)
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)
        return json.loads(done.stdout)

    def check(self, story, *options):
        """The report, whose verdict must be that of the imported source too."""
        source = self.folder / "imported.faden"
        self.faden("import", story, "-o", source, "--force", *options)
        report = self.report(story, *options)
        self.assertEqual(verdict(report), verdict(self.report(source)))
        return report
