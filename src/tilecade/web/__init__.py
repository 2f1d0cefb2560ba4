"""The browser face. Its Python runs in the page, on Pyodide, beside the JavaScript in `static`."""
