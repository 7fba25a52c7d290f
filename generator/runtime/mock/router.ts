import {
  bestMatches,
  Router,
  servedMatches,
  type Match,
  type Routable,
} from "../server/routing/router.js";

export interface MockRoutable extends Routable {
  /** The paths of the operation's own servers. */
  readonly bases?: readonly string[] | undefined;
}

/** A router that finds a path from the root or from any server's path, and forgives a doubled slash. */
export class MockRouter<Route extends MockRoutable> {
  private readonly router = new Router<Route>();

  /** `bases` are the paths of the API's servers. */
  constructor(routes: readonly Route[], bases: readonly string[]) {
    for (const route of routes) {
      for (const base of new Set(["", ...(route.bases ?? []), ...bases]))
        this.router.add(route, base);
    }
  }

  /** The routes of any method that fit, the best first, and each only once. */
  find(path: string, query: string): Match<Route>[] {
    const exact = this.router.find(path, query);
    const matches =
      exact.length > 0
        ? exact
        : this.router.find(path.replace(/\/+/g, "/"), query);
    return matches.filter(
      (match) => match === matches.find(({ route }) => route === match.route),
    );
  }

  /** The best routes for a method, under a base path that the spec need not know. The shortest base with a wanted route wins. */
  findUnderAnyBase(
    method: string,
    { pathname, search }: URL,
    isWanted: (match: Match<Route>) => boolean = () => true,
  ): Match<Route>[] {
    const segments = pathname.split("/");
    for (let start = 1; start <= segments.length; start++) {
      const path = `/${segments.slice(start).join("/")}`;
      const matches = this.find(path, search);
      if (bestMatches(matches, method).some(isWanted))
        return bestMatches(servedMatches(matches), method).filter(isWanted);
    }
    return [];
  }
}
