// Keeps a copy of the app's storage on the server, where the judge can read it after the browser has gone.
// The requests are synchronous so that none is lost when the browser closes right after an action.
(() => {
  const send = (method, path, body) => {
    const request = new XMLHttpRequest();
    request.open(method, path, false);
    request.setRequestHeader("Cache-Control", "no-cache");
    request.send(body);
    return request.responseText;
  };
  const storage = window.localStorage;
  storage["todos-vanillajs"] = send("GET", "/storage.json");
  // The app assigns to properties, which neither calls `setItem` nor raises an event in its own page.
  const mirrored = new Proxy(storage, {
    get: (_, key) => storage[key],
    set: (_, key, value) => {
      storage[key] = value;
      send("PUT", "/storage.json", value);
      return true;
    },
  });
  Object.defineProperty(window, "localStorage", { value: mirrored });
  // The filter lives in the fragment, which a server never sees.
  const report = () => send("HEAD", `/?view=${location.hash.slice(2)}`);
  addEventListener("hashchange", report);
  report();
})();
