# A tray icon, and no form. It runs until NAME.go exists.
. "$PSScriptRoot\common.ps1"
Use-Forms
$icon = [Windows.Forms.NotifyIcon]@{ Text = 'Watcher'; Icon = [Drawing.SystemIcons]::Information; Visible = $true }
$timer = [Windows.Forms.Timer]@{ Interval = 20 }
$timer.add_Tick({ if ([IO.File]::Exists("$stem.go")) { [Windows.Forms.Application]::Exit() } })
$timer.Start()
Log "ready $PID"
[Windows.Forms.Application]::Run()
$icon.Dispose()
Log 'ended'
