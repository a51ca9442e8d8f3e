"""`noisyor site`."""

import click


@click.command("site")
@click.argument("folder")
@click.argument("scenarios", metavar="[SCENARIO.json]...", nargs=-1)
@click.option(
    "--text",
    metavar="FOLDER",
    help="Take the Markdown from here, such as an edited copy of a site's folder `text`.",
)
def command(folder: str, scenarios: tuple[str, ...], text: str | None) -> None:
    """Write the article as static web pages.

    They work from any web space, and from a disk. Each scenario or network file adds a page, named
    after the file. A file that this command did not write is never overwritten.
    """
    from noisyor_core.api.site import site  # slow to import, and --help lists every command

    click.echo(f"Written. Open {site(folder, scenarios, text)}")
