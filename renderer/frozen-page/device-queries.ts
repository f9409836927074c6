/** Older sites ask for the screen's size, which a frame cannot feign. Its own size then answers for the device's. */
export function answerDeviceQueries(document: Document): void {
  const visit = (holder: CSSStyleSheet | CSSRule): void => {
    const { media, cssRules = [], styleSheet } = holder as Partial<CSSMediaRule & CSSImportRule>
    if (media?.mediaText.includes('device-'))
      media.mediaText = media.mediaText.replace(/device-(?=width|height|aspect)/g, '')
    if (styleSheet) visit(styleSheet)
    for (const rule of cssRules) visit(rule)
  }
  for (const sheet of document.styleSheets) visit(sheet)
}
