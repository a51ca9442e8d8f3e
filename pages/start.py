"""The first page: the article."""

from noisyor_core.views.article.site import site_files, zipped
from pages.ui import files, state
from pages.ui.article import ARTICLE, show_article

files.offer(
    "The article as a web site (zip)",
    "noisyor-site.zip",
    lambda: zipped(site_files(ARTICLE, {})),
)
files.offer(
    "The same, with a page for your network",
    "noisyor-site-with-network.zip",
    lambda: zipped(site_files(ARTICLE, {"Our network": state.current()})),
)
show_article()
