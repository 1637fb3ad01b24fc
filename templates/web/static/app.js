import "./live.js";
import "./recorder.js";
import "./position.js";
import "./drop.js";
import "./box.js";
import "./previews.js";
import "./translator.js";
