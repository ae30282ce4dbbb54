// Stands in for the apps' front-end frameworks. Listeners are delegated, so no element shows a handler.
//
// body[data-spa]  links and forms are fetched and patched in     data-boot    an empty shell that loads its page
// data-go         goes to an address                             data-post    posts the nearest data-fields
// data-toggle     shows or hides the next element, or a selector data-open    mounts the next <template> in the body
// data-close      unmounts it                                    data-pick    an option of a custom list
// data-confirm    asks first, natively                           data-match   type this to enable the form's button
// data-auto       submits on change                              data-live    submits while typing
// data-load       is filled late from an address                 data-toast   goes away by itself
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const singlePage = () => "spa" in document.body.dataset;
const ask = (url, body) => fetch(url, { method: body ? "POST" : "GET", body, headers: { "X-Requested-With": "fetch" } });
let layers = [];
let typing;

function patch(old, next) {
  if (old === document.activeElement && "live" in old.dataset && old.nodeName === next.nodeName) return;
  const stateful = old.matches?.("input, select, textarea, template, [contenteditable], [data-toast]");
  if (stateful || old.nodeName !== next.nodeName || old.id !== next.id) return old.replaceWith(next);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = next.nodeValue);
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) old.setAttribute(name, value);
  const [before, after] = [[...old.childNodes], [...next.childNodes]];
  after.forEach((child, index) => (before[index] ? patch(before[index], child) : old.append(child)));
  for (const child of before.slice(after.length)) child.remove();
}

async function visit(url, body) {
  const response = await ask(url, body);
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  unmount(() => true);
  document.title = next.title;
  patch(document.body, next.body);
  if (response.url !== location.href) history.pushState(null, "", response.url);
  start();
}

function start() {
  for (const toast of all("[data-toast]")) setTimeout(() => toast.remove(), 3500);
  for (const slot of all("[data-load]")) ask(slot.dataset.load).then(async (got) => (slot.innerHTML = await got.text()));
  if (document.querySelector("[data-boot]")) visit(location.href);
}

function expand(opener, open) {
  if (opener.hasAttribute("aria-expanded")) opener.setAttribute("aria-expanded", open);
}

function mount(opener) {
  const layer = opener.nextElementSibling.content.firstElementChild.cloneNode(true);
  document.body.append(layer);
  const popover = opener.dataset.open !== "modal";
  if (popover) {
    layer.style.cssText = "position:fixed;z-index:90"; // first, so that it shrinks to its content
    const { left, bottom } = opener.getBoundingClientRect();
    const x = Math.min(left, innerWidth - layer.offsetWidth - 20);
    const y = Math.min(bottom, innerHeight - layer.offsetHeight - 8);
    layer.style.cssText += `left:${x}px;top:${y}px`;
  } else unmount((each) => each.popover);
  layers.push({ layer, opener, popover });
  expand(opener, true);
  layer.querySelector("[autofocus]")?.focus();
}

function unmount(test) {
  const gone = layers.filter(test);
  layers = layers.filter((each) => !gone.includes(each));
  for (const { layer, opener } of gone) {
    layer.remove();
    expand(opener, false);
  }
}

function fields(root) {
  const found = new URLSearchParams();
  for (const field of root ? all("[name], [data-name]", root) : []) {
    if (field.matches("button, [type=checkbox]:not(:checked), [type=radio]:not(:checked)")) continue;
    found.append(field.name ?? field.dataset.name, field.value ?? field.innerText);
  }
  return found;
}

const clicks = {
  confirm: (element) => confirm(element.dataset.confirm),
  close: (element) => unmount(({ layer }) => layer.contains(element)),
  open: mount,
  go: ({ dataset }) => (singlePage() ? visit(dataset.go) : location.assign(dataset.go)),
  post: (element) => visit(element.dataset.post, fields(element.closest("[data-fields]"))),
  toggle(element) {
    const targets = element.dataset.toggle ? all(element.dataset.toggle) : [element.nextElementSibling];
    for (const target of targets) target.hidden = !target.hidden;
    expand(element, !targets[0].hidden);
  },
  pick(element) {
    const { opener } = layers.find(({ layer }) => layer.contains(element));
    opener.previousElementSibling.value = element.dataset.pick;
    opener.textContent = element.textContent;
    clicks.close(element);
  },
};

addEventListener("click", (event) => {
  unmount(({ layer, popover }) => popover && !layer.contains(event.target));
  for (const menu of all("[data-menu]:not([hidden])")) {
    if (menu.parentElement.contains(event.target)) continue;
    menu.hidden = true;
    expand(menu.previousElementSibling, false);
  }
  const element = event.target.closest(["a[href]", ...Object.keys(clicks).map((name) => `[data-${name}]`)].join());
  if (!element) return;
  if (element.dataset.confirm && !clicks.confirm(element)) return event.preventDefault();
  const action = Object.keys(clicks).find((name) => name !== "confirm" && name in element.dataset);
  if (action) {
    if (!element.matches("input")) event.preventDefault();
    clicks[action](element);
  } else if (singlePage() && element.origin === location.origin) {
    event.preventDefault();
    visit(element.href);
  }
});

addEventListener("submit", (event) => {
  if (!singlePage()) return;
  event.preventDefault();
  const [form, data] = [event.target, fields(event.target)];
  if (event.submitter?.name) data.append(event.submitter.name, event.submitter.value);
  const address = form.getAttribute("action") ?? location.href;
  if (form.getAttribute("method") === "post") visit(address, data);
  else visit(`${address.split("?")[0]}?${data}`);
});

addEventListener("input", ({ target }) => {
  if (target.dataset.match) target.form.querySelector("[type=submit]").disabled = target.value !== target.dataset.match;
  if ("live" in target.dataset) {
    clearTimeout(typing);
    typing = setTimeout(() => target.isConnected && target.form.requestSubmit(), 300);
  }
});
addEventListener("change", ({ target }) => "auto" in target.dataset && target.form.requestSubmit());
addEventListener("keydown", ({ key }) => key === "Escape" && unmount((each) => each === layers.at(-1)));
addEventListener("popstate", () => singlePage() && visit(location.href));
start();
