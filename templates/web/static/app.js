import "./outbox.js";
import "./picker.js";
import "./recorder.js";
import "./typing.js";
import "./position.js";
import "./ask.js";
import "./drop.js";
import "./box.js";
import "./event.js";
import "./phones.js";
import "./previews.js";
import "./translator.js";
import { onPage } from "./live.js";
import { startPad } from "./pad.js";

onPage(startPad);
