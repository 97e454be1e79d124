<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-minesweeper-board">
    <comment>Minesweeper board</comment>
    <comment xml:lang="de">Minesweeper-Spielfeld</comment>
    <comment xml:lang="es">Tablero de Buscaminas</comment>
    <comment xml:lang="fr">Grille de Démineur</comment>
    <comment xml:lang="ja">マインスイーパーの盤面</comment>
    <comment xml:lang="ko">지뢰찾기 게임판</comment>
    <comment xml:lang="pt_BR">Tabuleiro de Campo Minado</comment>
    <comment xml:lang="ru">Поле «Сапёра»</comment>
    <comment xml:lang="zh_CN">扫雷盘面</comment>
    <comment xml:lang="zh_TW">踩地雷盤面</comment>
    <glob pattern="*.mbf"/>
    <glob pattern="*.abf"/>
    <glob pattern="*.board"/>
  </mime-type>
  <mime-type type="text/x-minesweeper-replay">
    <comment>Minesweeper replay</comment>
    <comment xml:lang="de">Minesweeper-Replay</comment>
    <comment xml:lang="es">Repetición de Buscaminas</comment>
    <comment xml:lang="fr">Replay de Démineur</comment>
    <comment xml:lang="ja">マインスイーパーのリプレイ</comment>
    <comment xml:lang="ko">지뢰찾기 리플레이</comment>
    <comment xml:lang="pt_BR">Replay de Campo Minado</comment>
    <comment xml:lang="ru">Повтор «Сапёра»</comment>
    <comment xml:lang="zh_CN">扫雷回放</comment>
    <comment xml:lang="zh_TW">踩地雷重播</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rawvf"/>
  </mime-type>
  <mime-type type="application/x-minesweeper-replay">
    <comment>Minesweeper replay</comment>
    <comment xml:lang="de">Minesweeper-Replay</comment>
    <comment xml:lang="es">Repetición de Buscaminas</comment>
    <comment xml:lang="fr">Replay de Démineur</comment>
    <comment xml:lang="ja">マインスイーパーのリプレイ</comment>
    <comment xml:lang="ko">지뢰찾기 리플레이</comment>
    <comment xml:lang="pt_BR">Replay de Campo Minado</comment>
    <comment xml:lang="ru">Повтор «Сапёра»</comment>
    <comment xml:lang="zh_CN">扫雷回放</comment>
    <comment xml:lang="zh_TW">踩地雷重播</comment>
    <!-- AVI video claims this extension too, at the usual weight of 50. -->
    <glob pattern="*.avf" weight="60"/>
    <glob pattern="*.evf"/>
    <glob pattern="*.rmv"/>
  </mime-type>
  <mime-type type="text/x-minesweeper-position">
    <comment>Minesweeper position</comment>
    <comment xml:lang="de">Minesweeper-Stellung</comment>
    <comment xml:lang="es">Posición de Buscaminas</comment>
    <comment xml:lang="fr">Position de Démineur</comment>
    <comment xml:lang="ja">マインスイーパーの局面</comment>
    <comment xml:lang="ko">지뢰찾기 국면</comment>
    <comment xml:lang="pt_BR">Posição de Campo Minado</comment>
    <comment xml:lang="ru">Позиция «Сапёра»</comment>
    <comment xml:lang="zh_CN">扫雷局面</comment>
    <comment xml:lang="zh_TW">踩地雷局面</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mine"/>
  </mime-type>
</mime-info>
