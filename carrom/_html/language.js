// Puts the pages that have no Python into the reader's language. In old syntax, as one of them
// says that the browser is too old. Each sentence is found by its English.
// `wordsFor(code, then)` gives `then` those of one language.

function translatePage(codes, wordsFor) {
  var wanted = [].slice.call(navigator.languages || []);
  try {
    wanted.unshift(JSON.parse(localStorage["carrom:settings"]).language || "");
  } catch (nothingChosen) {}
  var code = wanted
    .map(function (tag) { return tag.toLowerCase().split("-")[0]; })
    .filter(function (each) { return codes.indexOf(each) >= 0; })[0];
  if (!code || code === "en") return;

  wordsFor(code, function (words) {
    var patterns = Object.keys(words).map(function (english) {
      var escaped = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{\w+\}/, "(.*)");
      return [new RegExp("^" + escaped + "(?= ?$)"), words[english].replace(/\{\w+\}/, "$$1")];
    });
    function translate(node) {
      if (node.nodeType !== Node.TEXT_NODE) return [].forEach.call(node.childNodes, translate);
      patterns.forEach(function (pair) {
        var text = node.data.replace(pair[0], pair[1]);
        if (text === node.data) return;
        node.data = text;
        node.parentNode.lang = code;
        node.parentNode.dir = "auto";
      });
    }
    function translateAll() {
      [].forEach.call(document.querySelectorAll("#carrom-loading p, #carrom-trouble, #carrom-plain"), translate);
    }
    var observer = new MutationObserver(function () {
      translateAll();
      if (document.querySelector(".carrom") && !document.querySelector(".carrom-starting")) observer.disconnect();
    });
    observer.observe(document.documentElement, { childList: true, subtree: true });
    translateAll();
  });
}

function wordsFrom(folder) {
  return function (code, then) {
    var request = new XMLHttpRequest();
    request.onload = function () { if (request.status === 200) then(JSON.parse(request.responseText)); };
    request.open("GET", folder + code + ".json");
    request.send();
  };
}
