// A classic script in old syntax, so that the browsers it is meant for can run it.
(function () {
  // Safari gained aspect-ratio in 15.0; the other browsers gained `translate` later still.
  var recent =
    window.CSS &&
    CSS.supports &&
    CSS.supports("aspect-ratio", "1") &&
    CSS.supports("translate", "0");
  var message = document.getElementById("old-browser");
  if (!recent && message) message.removeAttribute("hidden");
})();
