// Streamlit adds a history entry for each change of the link. Keep one a page, so that Back
// leaves the page instead of walking through every edit.
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
};
