// The projector's page. Whatever does not fit at a size that a room can read goes on further
// slides, which turn by themselves.

import { Banners } from "../banners.js";
import { fill, set } from "../dom.js";
import { Awake } from "../evening/awake.js";
import { whenChanged } from "../evening/parts.js";
import { RoundClock } from "./clock.js";
import { follow } from "./follow.js";
import { part, podium, showHeading } from "./parts.js";
import { fit, shrinkLongNames, slidesOf } from "./slides.js";
import { page } from "./types.js";

/** @import { Tournament } from "./types.js" */

const SLIDE_MS = 12_000;
/** Everyone is looking for their own name. */
const FIRST_SLIDE_MS = 25_000;

const banners = new Banners();
const clock = new RoundClock();
const [redrawSlide, redrawPodium] = [whenChanged(), whenChanged()];
let latest = page.view;
let turned = 0;
let turning = 0;

document.body.append(banners.element);
part("clock").append(clock.element);
new Awake().keep(true);
startSlides();
show(latest);
const key = new URLSearchParams(location.search).get("key") ?? "";
follow(latest.code, { detail: "live", key }, show, (online) => banners.showStatus(online));
addEventListener("resize", draw);
document.fonts.addEventListener("loadingdone", draw);

/** @param {Tournament} view */
function show(view) {
  if (view.round !== latest.round || view.stage !== latest.stage) startSlides();
  latest = view;
  showHeading(view);
  clock.show(view.ends_in, view.paused);
  set(document.body, "data-stage", view.stage);
  set(document.body, "data-paused", view.paused && view.stage === "playing");
  set(document.body, "data-open", !view.locked && view.round < view.rounds);
  part("podium").hidden = view.stage !== "finished";
  draw();
}

function startSlides() {
  const turn = () => {
    turned++;
    turning = setTimeout(turn, SLIDE_MS);
    draw();
  };
  clearTimeout(turning);
  turned = 0;
  turning = setTimeout(turn, FIRST_SLIDE_MS);
}

function draw() {
  const slides = slidesOf(latest);
  const slide = slides[turned % slides.length];
  const room = [innerWidth, innerHeight, document.fonts.status, latest.stage];
  fill(part("caption"), slide?.caption);
  redrawSlide([slide?.facts, room], () => {
    fill(part("slide"), slide?.draw());
    if (slide) fit(part("slide"), slide);
  });
  if (latest.stage !== "finished") return;
  redrawPodium([latest.standings, room], () => {
    fill(part("podium"), podium(latest.standings));
    shrinkLongNames(part("podium"));
  });
}
