// Shows a message if main.js did not run to its end. This is a classic script in ES5 syntax, so that a
// browser without modules can parse it.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has no arrow functions

var startupError =
  "This browser is too old to show Euchre. Update it, or open this address on a newer device.";

// A failed download fires `error` at the script element of main.js. A syntax error fires it at the window.
document.scripts[0].addEventListener("error", function () {
  startupError = "Euchre did not finish loading. Check the Wi-Fi, and load this page again.";
});

// Module scripts are evaluated before this event.
document.addEventListener("DOMContentLoaded", function () {
  if (document.documentElement.hasAttribute("data-started")) return;
  var message = document.createElement("p");
  message.className = "box";
  message.setAttribute("role", "alert");
  message.textContent = startupError;
  document.getElementsByTagName("main")[0].appendChild(message);
});
