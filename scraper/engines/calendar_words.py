"""The words in a printed date, in the languages that forums ship in."""

import unicodedata
from functools import lru_cache

# A word names a month when it is the start of one of these, or one of these with an ending.
_MONTHS = (
    "january janvier januar janner enero gennaio janeiro januari styczen stycznia tammikuu leden ledna ocak "
    "ianuarie январь января",
    "february fevrier februar febrero febbraio fevereiro februari luty lutego helmikuu unor unora subat "
    "februarie февраль февраля",
    "march mars marz maerz mrz marzo marco maart mrt marts marzec marca maaliskuu brezen brezna mart martie "
    "marcius март марта",
    "april avril abril aprile kwiecien kwietnia huhtikuu duben dubna nisan aprilie aprilis апрель апреля",
    "may mai mayo maggio maio mei maj maja toukokuu kveten kvetna mayıs majus маи мая",
    "june juin juni junio giugno junho czerwiec czerwca kesakuu cerven cervna haziran iunie junius июнь июня",
    "july juillet juli julio luglio julho lipiec lipca heinakuu cervenec cervence temmuz iulie julius июль июля",
    "august aout agosto augustus augusti sierpien sierpnia elokuu srpen srpna agustos augusztus август августа",
    "september septembre septiembre settembre setembro wrzesien wrzesnia syyskuu zari eylul septembrie "
    "szeptember сентябрь сентября",
    "october octobre oktober octubre ottobre outubro pazdziernik pazdziernika lokakuu rijen rijna ekim octombrie "
    "октябрь октября",
    "november novembre noviembre novembro listopad listopada listopadu marraskuu kasım noiembrie ноябрь ноября",
    "december decembre dezember diciembre dicembre dezembro desember grudzien grudnia joulukuu prosinec prosince "
    "aralık decembrie декабрь декабря",
)
TODAY = "today|heute|aujourd.hui|hoy|oggi|hoje|vandaag|i ?dag|dzisiaj|dzis|tanaan|dnes|bugun|сегодня"
YESTERDAY = "yesterday|gestern|hier|ayer|ieri|ontem|gisteren|i ?gar|wczoraj|eilen|vcera|dun|вчера"
NOON = {"noon": "12:00", "midnight": "0:00"}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
AGO = "ago|vor|il y a|hace|fa|ha|atras|geleden|sedan|siden|temu|назад"
JUST_NOW = "just now|a moment ago|moments ago|less than (?:a|1) minute|gerade eben|a l.instant"
SECONDS_IN = {
    "sec|sek|seg|сек": 1,
    "min|мин": 60,
    "hour|hr|stunde|heure|hora|or[ae]|uur|uren|timm|godz|час": 3600,
    "day|tag|jour|dia|giorn|dag|dni|dzien|дн|день": 86400,
    "week|woche|semaine|semana|settiman|weken|недел": 7 * 86400,
}


def plain(text: str) -> str:
    """Lower case and without accents, as the words here are."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))


@lru_cache(maxsize=512)
def month(word: str) -> int | None:
    names = [(name, number) for number, line in enumerate(_MONTHS, 1) for name in line.split()]
    exact = {number for name, number in names if word in (name, f"{name}ta")}
    fits = exact or {number for name, number in names if len(word) > 2 and name.startswith(word)}
    return 3 if word == "mar" else fits.pop() if len(fits) == 1 else None
