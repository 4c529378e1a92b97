import "./morph.js";
import "./requests.js";
import "./navigation.js";
import "./dock.js";
import "./widgets.js";
import "./feed.js";
