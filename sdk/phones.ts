/** The English phones as ARPAbet and IPA. A phone's index is its place here, plus one: 0 is silence. */
const english =
  "AA ɑ,AE æ,AH ʌ,AO ɔ,AW aʊ,AY aɪ,B b,CH tʃ,D d,DH ð,EH ɛ,ER ɝ,EY eɪ,F f,G ɡ,HH h,IH ɪ,IY i,JH dʒ,K k," +
  "L l,M m,N n,NG ŋ,OW oʊ,OY ɔɪ,P p,R ɹ,S s,SH ʃ,T t,TH θ,UH ʊ,UW u,V v,W w,Y j,Z z,ZH ʒ";

export interface Phone {
  name: string;
  ipa: string;
  vowel: boolean;
}

export const phoneSetId: number = 0x39334e45; // "EN39"

export const phones: readonly Phone[] = [
  { name: "SIL", ipa: "", vowel: false },
  ...english.split(",").map((entry) => {
    const [name, ipa] = entry.split(" ");
    return { name, ipa, vowel: "AEIOU".includes(name[0]) };
  }),
];

export const phoneIndex: ReadonlyMap<string, number> = new Map(phones.map(({ name }, index) => [name, index]));

/** `name` is ARPAbet, as a result gives it. */
export function phoneNamed(name: string): Phone {
  return phones[phoneIndex.get(name)!];
}
