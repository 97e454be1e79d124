<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.flipmine.Flipmine</id>
  <name>Flipmine</name>
  <summary>Minesweeper that never makes you guess</summary>
  <summary xml:lang="zh_CN">不用猜的扫雷</summary>
  <developer_name>The Flipmine authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND OFL-1.1 AND LicenseRef-Slint-Royalty-free-2.0</project_license>
  <description>
    <p>
      Turn cards over, and use their numbers to find the bombs. Logic alone clears every board,
      and the game is saved as you play, so you can close it at any moment.
    </p>
    <ul>
      <li>Hints that explain themselves, exact odds, and undo</li>
      <li>Mouse, touch, keyboard and screen reader</li>
      <li>Best times, replays, and boards to share</li>
      <li>2048 and Snake</li>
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
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
