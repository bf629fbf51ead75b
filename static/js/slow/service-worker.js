// Shows turn alerts, and opens their table. It never stands between a page and the server.

// The type checker knows pages, and not workers.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

// Safari ends the subscription of a worker that takes a message and shows nothing.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, code } = event.data.json();
  const { scope } = worker.registration;
  const options = {
    body,
    icon: `${scope}static/latest/art/icon-192.png`,
    // A table's new alert replaces its last, and still rings.
    tag: code,
    renotify: true,
    data: `${scope}t/${code}`,
  };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showTable(event.notification.data));
});

/** @param {string} address */
async function showTable(address) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => url === address);
  await (page ? page.focus() : worker.clients.openWindow(address));
}
