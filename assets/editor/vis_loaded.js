// Follows the text of vis-network, which has just put `vis` on the window.
window.dispatchEvent(new Event("vis-loaded"));

export default function () {}
