const words = (list: string): string[] => list.split(/,\s*/)

/** The defaults of the lists that rank settings can change. */
export const WORD_LISTS = {
  adWords: words(
    `advertisement, advertisements, advertising, advert, ad, ads, adchoices, sponsor, sponsors, sponsored, sale,
    classified, classifieds, promo, promoted, promotion, anzeige, werbung, publicité, publicidad, publicidade,
    pubblicità, advertentie, reklama, реклама, 广告, 廣告, 広告, 광고, إعلان`,
  ),
  adHosts: words(
    `doubleclick, googlesyndication, googleadservices, adservice, amazon-adsystem, adnxs, adform, adtech, atdmt,
    advertising, criteo, taboola, outbrain, revcontent, mgid, zergnet, pubmatic, rubiconproject, openx, buysellads,
    carbonads, serving-sys, smartadserver, awin1, shareasale, linksynergy, ad, ads, adserver, googletagservices, 2mdn, dianomi,
    adsrvr, casalemedia, adtechus, zedo, yieldmanager, fastclick, tribalfusion, adzerk, adbutler, flashtalking, teads,
    mediavine, adthrive, anrdoezrs, dpbolvw, jdoqocy, tkqlhce, kqzyfj, tradedoubler, zanox, skimresources,
    redirectingat, clickbank, avantlink, valuecommerce, adfox, adriver, adclick, pagead2, affiliate, affiliates`,
  ),
  adPaths: words(
    `/ads/, /ad/, /adv/, /advert, /adclick, /aclk, /pagead/, /sponsor, /banners/, ?ad=, &ad=, adid=, adurl=, /adserver,
    /realmedia/, /openx/, /affiliate, ad_id=, aff_id=, affid=, zoneid=, bannerid=, utm_medium=banner,
    utm_medium=display, utm_medium=cpc, utm_medium=paid, utm_medium=affiliate`,
  ),
  formWords: words(
    `search, submit, form, login, log in, sign in, sign up, register, subscribe, newsletter, password, email, username,
    send, suche, suchen, anmelden, rechercher, buscar, cerca, поиск, найти, войти, 搜索, 登录, 検索, 검색, بحث`,
  ),
}

export type WordLists = typeof WORD_LISTS
