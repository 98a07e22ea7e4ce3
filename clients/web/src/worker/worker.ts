// The service worker. It stores no part of the client, so every page comes from the server as it is now.
import { answerNavigations } from "./navigation";
import { showPush } from "./push";
import { renewSubscription } from "./renewal";
import { scope } from "./scope";
import { openPath } from "./tap";

// No page depends on the worker that it began with, so a new one takes over at once.
scope.addEventListener("install", () => void scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));

answerNavigations();

scope.addEventListener("push", (event) => event.waitUntil(showPush(event.data)));

scope.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPath(event.notification.data?.path ?? "/"));
});

scope.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));
