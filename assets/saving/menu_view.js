// The Save control of a view outside the app. It serves the element that holds both.

export default function ({ parentElement }) {
  rootOf(parentElement).replaceChildren(saveMenu({ scope: parentElement.host.parentElement }));
}
