import { join } from "node:path";
import type { Settings } from "../options.js";
import { shown } from "../../support/paths.js";
import { Cache, hashOf } from "./cache.js";
import { FORMATTERS, type FormatConfig, type Formatter } from "./format.js";
import { messageOf, OutputError } from "./output-error.js";

/** All that a printer needs, as data that another thread can be given. */
export interface PrinterSettings extends Pick<
  Settings,
  "formatter" | "output"
> {
  readonly cacheFolder: string | undefined;
  readonly readOnly: boolean;
}

/** One file to print. */
export interface Job {
  /** Its path in the output folder. */
  readonly name: string;
  /** Its text, or else its ts-morph structures as JSON. */
  readonly source: string;
  readonly isText: boolean;
  readonly config: FormatConfig | undefined;
}

export interface Printed {
  readonly unformatted: string;
  readonly formatted: string;
}

/** Takes files through ts-morph and the formatter, on one thread. Formatted text is cached by its content. */
export class Printer {
  private readonly settings: PrinterSettings;
  private readonly formatter: Formatter;
  private readonly cache: Cache;

  private constructor(settings: PrinterSettings, formatter: Formatter) {
    this.settings = settings;
    this.formatter = formatter;
    this.cache = new Cache(settings.cacheFolder, settings);
  }

  static async open(settings: PrinterSettings): Promise<Printer> {
    return new Printer(
      settings,
      await FORMATTERS[settings.formatter](settings.output),
    );
  }

  configFor(name: string): Promise<FormatConfig | undefined> {
    return this.formatting(name, (path) => this.formatter.configFor(path));
  }

  /** The result of a job that needs no work. */
  known({ source, isText, config }: Job): Printed | undefined {
    if (!isText || config?.hasPlugins) return undefined;
    const formatted = config
      ? this.cache.read<string>(this.keyOf(source, config))
      : source;
    return formatted === undefined
      ? undefined
      : { unformatted: source, formatted };
  }

  async print(job: Job): Promise<Printed> {
    const { name, source, isText, config } = job;
    const unformatted = isText ? source : await rendered(name, source);
    if (!config) return { unformatted, formatted: unformatted };
    const known = this.known({ ...job, source: unformatted, isText: true });
    if (known) return known;
    const formatted = await this.formatting(name, (path) =>
      this.formatter.format(path, unformatted, config.options),
    );
    if (!config.hasPlugins)
      this.cache.write(this.keyOf(unformatted, config), formatted);
    return { unformatted, formatted };
  }

  private keyOf(text: string, { options }: FormatConfig): string {
    return hashOf(
      this.settings.formatter,
      this.formatter.version,
      JSON.stringify(options),
      text,
    );
  }

  private async formatting<T>(
    name: string,
    action: (path: string) => Promise<T>,
  ): Promise<T> {
    const { formatter, output } = this.settings;
    const path = join(output, name);
    return action(path).catch((cause: unknown) => {
      const message = `Could not format ${shown(path)} with ${formatter}: ${messageOf(cause)}`;
      throw new OutputError(message, { cause });
    });
  }
}

async function rendered(name: string, statements: string): Promise<string> {
  // ts-morph is slow to load, and a run that finds every file in the cache does without it.
  const { render } = await import("../../kit/render.js");
  return render(name, JSON.parse(statements));
}
