// JupyterLite gives each extension its libraries, and waits for them all before it starts its app.
// A page wants only the libraries, so this one takes them and never answers.

(window._JUPYTERLAB ??= {}).carrom = { init: (libraries) => new Promise(() => window.carromTakes(libraries)) };
