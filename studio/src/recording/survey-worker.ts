// Surveys a recording off the page's thread, since a long one takes seconds.
import { loadWary } from "wary";
import { survey, type SurveyRequest } from "./survey.ts";

addEventListener("message", ({ data }: MessageEvent<SurveyRequest>) => {
  loadWary()
    .then((wary) => postMessage(survey(wary, data)))
    .catch((error: unknown) => postMessage(error instanceof Error ? error.message : String(error)));
});
