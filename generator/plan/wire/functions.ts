import { parseRenamed } from "../../runtime/checks/codec.js";
import { parseRevived } from "../../runtime/checks/revive.js";
import * as pageLinks from "../../runtime/client/paging/page-links.js";
import * as queryKey from "../../runtime/client/query-key.js";
import * as alternatives from "../../runtime/client/request/alternatives.js";
import * as bodies from "../../runtime/client/request/bodies.js";
import * as bytesBody from "../../runtime/client/request/bytes-body.js";
import * as cookies from "../../runtime/client/request/cookies.js";
import * as credentials from "../../runtime/client/request/credentials.js";
import * as encoding from "../../runtime/client/request/encoding.js";
import * as forms from "../../runtime/client/request/forms.js";
import * as linesBody from "../../runtime/client/request/lines-body.js";
import * as multipart from "../../runtime/client/request/multipart.js";
import * as styles from "../../runtime/client/request/styles.js";
import * as validateRequest from "../../runtime/client/request/validate-request.js";
import * as anyBody from "../../runtime/client/response/any-body.js";
import * as declaredHeaders from "../../runtime/client/response/declared-headers.js";
import * as download from "../../runtime/client/response/download.js";
import * as events from "../../runtime/client/response/events.js";
import * as mediaTypes from "../../runtime/client/response/by-type.js";
import * as lines from "../../runtime/client/response/lines.js";
import * as response from "../../runtime/client/response/response.js";
import * as streams from "../../runtime/client/response/streams.js";
import * as redirectedMethod from "../../runtime/client/transport/redirected-method.js";
import * as writes from "../../runtime/client/transport/writes.js";
import { formParser } from "../../runtime/server/request/form-parser.js";
import * as scalars from "../../runtime/wire/scalars.js";

/** The functions that terms may name, by their part of the runtime. */
export const FUNCTIONS = {
  checks: { parseRenamed, parseRevived },
  server: { formParser },
  wire: scalars,
  client: {
    ...pageLinks,
    ...queryKey,
    ...alternatives,
    ...bodies,
    ...bytesBody,
    ...cookies,
    ...credentials,
    ...encoding,
    ...forms,
    ...linesBody,
    ...multipart,
    ...styles,
    ...validateRequest,
    ...anyBody,
    ...declaredHeaders,
    ...download,
    ...events,
    ...mediaTypes,
    ...lines,
    ...response,
    ...streams,
    ...redirectedMethod,
    ...writes,
  },
};
