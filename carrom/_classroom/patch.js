// Makes an element's children like another's, keeping those that are the same: so a refresh
// takes away no focus, choice, open menu or scroll.

const identity = (node) => (node.dataset ? [node.nodeName, node.id, node.dataset.key, node.dataset.act, node.getAttribute("value")].join() : node.nodeName);

function patch(old, fresh) {
  let at = old.firstChild;
  for (const node of [...fresh.childNodes]) {
    let same = at;
    // Text is matched only in its place, or the elements before some later text would all go.
    while (same && identity(same) !== identity(node)) same = node.dataset ? same.nextSibling : null;
    if (!same) {
      old.insertBefore(node, at);
      continue;
    }
    while (at !== same) at = removed(at);
    at = same.nextSibling;
    if (same.isEqualNode(node)) continue;
    if (!node.dataset) {
      same.nodeValue = node.nodeValue;
      continue;
    }
    for (const name of same.getAttributeNames()) if (!node.hasAttribute(name) && name !== "open") same.removeAttribute(name);
    for (const { name, value } of node.attributes) if (same.getAttribute(name) !== value) same.setAttribute(name, value);
    patch(same, node);
  }
  while (at) at = removed(at);
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
