/** The content security policy of a frozen copy: nothing runs, and nothing loads but the files at `source`. */
export function frozenPolicy(source: string): string[] {
  return [
    "default-src 'none'",
    `img-src ${source} data:`,
    `font-src ${source} data:`,
    `style-src ${source} data: 'unsafe-inline'`,
    `frame-src ${source}`,
    "base-uri 'none'",
    "form-action 'none'",
  ]
}
