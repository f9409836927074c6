import manifest from '../../package.json' with { type: 'json' }

/** The name by which a `robots.txt` addresses the product. */
export const ROBOT_NAME = 'Pagewalk'

/** A browser's user agent, with the product's name after it. */
export const namingPagewalk = (userAgent: string): string => `${userAgent} ${ROBOT_NAME}/${manifest.version}`

/** Sites must send the pages that they send to a desktop, where labels and templates are made. */
export const USER_AGENT = namingPagewalk(
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
)
