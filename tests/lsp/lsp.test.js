import "./diagnostics.js";
import "./navigation.js";
import "./rename.js";
import "./completion.js";
import "./protocol.js";
import "./grammar.js";
