// In old syntax, so that a browser that is too old can be told so.

function showTrouble(text) {
  if (!document.body) return setTimeout(showTrouble, 50, text);
  var notice = document.createElement("p");
  notice.id = "carrom-trouble";
  notice.setAttribute("role", "alert");
  notice.textContent = text;
  document.body.appendChild(notice);
}

function checkBrowser(tooOld) {
  var needs = ["container-type: inline-size", "height: 1svh", "selector(:has(a))"];
  if (!window.CSS || !needs.every(function (need) { return CSS.supports(need); })) showTrouble(tooOld);
}
