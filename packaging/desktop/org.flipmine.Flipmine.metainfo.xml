<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.flipmine.Flipmine</id>
  <name>Flipmine</name>
  <summary>Minesweeper that never makes you guess</summary>
  <summary xml:lang="de">Minesweeper, bei dem du nie raten musst</summary>
  <summary xml:lang="es">El Buscaminas que nunca te obliga a adivinar</summary>
  <summary xml:lang="fr">Le Démineur qui n’oblige jamais à deviner</summary>
  <summary xml:lang="ja">運ゲーなしのマインスイーパー</summary>
  <summary xml:lang="ko">찍을 필요가 없는 지뢰찾기</summary>
  <summary xml:lang="pt_BR">Campo Minado que nunca obriga você a chutar</summary>
  <summary xml:lang="ru">Сапёр, в котором не нужно угадывать</summary>
  <summary xml:lang="zh_CN">不用猜的扫雷</summary>
  <summary xml:lang="zh_TW">完全不用猜的踩地雷</summary>
  <developer_name>The Flipmine authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND OFL-1.1 AND LicenseRef-Slint-Royalty-free-2.0</project_license>
  <description>
    <p>Turn cards over, and use their numbers to find the bombs. Logic alone clears every board.</p>
    <p xml:lang="de">Decke Karten auf und finde mit ihren Zahlen die Minen. Jedes Spielfeld ist allein mit Logik lösbar.</p>
    <p xml:lang="es">Destapa cartas y usa sus números para encontrar las minas. Todos los tableros se resuelven solo con lógica.</p>
    <p xml:lang="fr">Retournez les cartes et trouvez les mines grâce à leurs chiffres. La logique suffit à résoudre chaque grille.</p>
    <p xml:lang="ja">カードをめくり、数字を手がかりに地雷を見つけましょう。どの盤面も推理だけでクリアできます。</p>
    <p xml:lang="ko">카드를 뒤집고 숫자를 단서로 지뢰를 찾으세요. 모든 게임판을 추리만으로 풀 수 있어요.</p>
    <p xml:lang="pt_BR">Vire as cartas e use os números delas para achar as minas. Basta a lógica para limpar qualquer campo.</p>
    <p xml:lang="ru">Открывайте карты и находите мины по цифрам. Любое поле можно пройти одной логикой.</p>
    <p xml:lang="zh_CN">翻开纸牌，根据数字找出地雷。每一局都能只靠推理完成。</p>
    <p xml:lang="zh_TW">翻開牌，用上面的數字找出地雷。每個盤面都只靠推理就能過關。</p>
    <p>The game is saved as you play, so you can close it at any moment.</p>
    <p xml:lang="de">Das Spiel wird laufend gespeichert, du kannst es also jederzeit schließen.</p>
    <p xml:lang="es">La partida se guarda mientras juegas, así que puedes salir en cualquier momento.</p>
    <p xml:lang="fr">La partie est enregistrée au fil du jeu : vous pouvez quitter à tout moment.</p>
    <p xml:lang="ja">プレイ中は自動で保存されるので、いつでも閉じられます。</p>
    <p xml:lang="ko">게임이 자동으로 저장되니 언제든 닫아도 돼요.</p>
    <p xml:lang="pt_BR">O jogo é salvo enquanto você joga, então pode fechar quando quiser.</p>
    <p xml:lang="ru">Игра сохраняется на ходу, её можно закрыть в любой момент.</p>
    <p xml:lang="zh_CN">游戏随玩随存，任何时候都可以关闭。</p>
    <p xml:lang="zh_TW">遊戲會邊玩邊存檔，隨時都可以關閉。</p>
    <ul>
      <li>Hints that explain themselves, exact odds, and undo</li>
      <li xml:lang="de">Tipps mit Erklärung, genaue Risikoanzeige und Zugrücknahme</li>
      <li xml:lang="es">Pistas explicadas, probabilidades exactas y opción de deshacer</li>
      <li xml:lang="fr">Indices expliqués, probabilités exactes et annulation des coups</li>
      <li xml:lang="ja">理由が分かるヒント、正確な確率、手を戻す機能</li>
      <li xml:lang="ko">이유까지 알려 주는 힌트, 정확한 확률, 되돌리기</li>
      <li xml:lang="pt_BR">Dicas explicadas, riscos exatos e opção de desfazer</li>
      <li xml:lang="ru">Советы с объяснениями, точный расчёт риска и отмена хода</li>
      <li xml:lang="zh_CN">带讲解的提示、精确的概率和撤销</li>
      <li xml:lang="zh_TW">附解說的提示、精確的機率，還能復原</li>
      <li>Mouse, touch, keyboard and screen reader</li>
      <li xml:lang="de">Maus, Touchscreen, Tastatur und Screenreader</li>
      <li xml:lang="es">Ratón, pantalla táctil, teclado y lector de pantalla</li>
      <li xml:lang="fr">Souris, écran tactile, clavier et lecteur d’écran</li>
      <li xml:lang="ja">マウス、タッチ、キーボード、スクリーンリーダーに対応</li>
      <li xml:lang="ko">마우스, 터치, 키보드, 스크린 리더 지원</li>
      <li xml:lang="pt_BR">Mouse, toque, teclado e leitor de tela</li>
      <li xml:lang="ru">Мышь, сенсорный экран, клавиатура и чтение с экрана</li>
      <li xml:lang="zh_CN">支持鼠标、触摸、键盘和屏幕阅读器</li>
      <li xml:lang="zh_TW">支援滑鼠、觸控、鍵盤與螢幕閱讀器</li>
      <li>Best times, replays, and boards to share</li>
      <li xml:lang="de">Bestzeiten, Replays und Spielfelder zum Teilen</li>
      <li xml:lang="es">Mejores tiempos, repeticiones y tableros para compartir</li>
      <li xml:lang="fr">Meilleurs temps, replays et grilles à partager</li>
      <li xml:lang="ja">ベストタイム、リプレイ、盤面の共有</li>
      <li xml:lang="ko">최고 기록, 리플레이, 게임판 공유</li>
      <li xml:lang="pt_BR">Melhores tempos, replays e campos para compartilhar</li>
      <li xml:lang="ru">Рекорды, повторы и обмен полями</li>
      <li xml:lang="zh_CN">最佳成绩、回放和可分享的盘面</li>
      <li xml:lang="zh_TW">最佳時間、重播，以及可分享的盤面</li>
      <li>2048 and Snake</li>
      <li xml:lang="de">2048 und Snake</li>
      <li xml:lang="es">2048 y Serpiente</li>
      <li xml:lang="fr">2048 et Serpent</li>
      <li xml:lang="ja">2048とスネーク</li>
      <li xml:lang="ko">2048과 스네이크</li>
      <li xml:lang="pt_BR">2048 e Cobrinha</li>
      <li xml:lang="ru">2048 и «Змейка»</li>
      <li xml:lang="zh_CN">2048 和贪吃蛇</li>
      <li xml:lang="zh_TW">2048 與貪食蛇</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.flipmine.Flipmine.desktop</launchable>
  <provides>
    <binary>flipmine</binary>
    <mediatype>application/x-minesweeper-board</mediatype>
    <mediatype>application/x-minesweeper-replay</mediatype>
    <mediatype>text/x-minesweeper-replay</mediatype>
    <mediatype>text/x-minesweeper-position</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2026-12-31"/>
    <release version="0.2.0" date="2026-12-29"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
