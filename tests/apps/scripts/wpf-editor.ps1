# A text box and a list, with WPF's dialogs for opening, saving and picking a folder.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$w = New-WpfWindow @'
<Window Title="WPF editor" Width="420" Height="360" MinWidth="300" MinHeight="200">
 <StackPanel>
  <TextBox Name="Body" AcceptsReturn="True" Height="70"/>
  <ListBox Name="Fruit" SelectionMode="Extended">
   <ListBoxItem Content="Apple"/><ListBoxItem Content="Pear"/><ListBoxItem Content="Plum"/><ListBoxItem Content="Fig"/>
  </ListBox>
  <Button Name="Load" Content="Load"/><Button Name="Store" Content="Store"/><Button Name="Browse" Content="Browse"/>
  <Border Name="Pad" Background="Gray" Height="60"/>
 </StackPanel>
</Window>
'@
$Load.add_Click({
    $dialog = [Microsoft.Win32.OpenFileDialog]::new()
    if ($dialog.ShowDialog($w)) { $Body.Text = [IO.File]::ReadAllText($dialog.FileName); Log "loaded $($dialog.FileName)" }
    else { Log 'cancelled' }
})
$Store.add_Click({
    $dialog = [Microsoft.Win32.SaveFileDialog]@{ FileName = 'default'; DefaultExt = 'txt'; Filter = 'Text|*.txt' }
    if ($dialog.ShowDialog($w)) { [IO.File]::WriteAllText($dialog.FileName, $Body.Text); Log "stored $($dialog.FileName)" }
    else { Log 'cancelled' }
})
# Before .NET 8 WPF has no folder dialog, and applications borrow that of Windows Forms.
$Browse.add_Click({
    if ('Microsoft.Win32.OpenFolderDialog' -as [type]) {
        $dialog = New-Object Microsoft.Win32.OpenFolderDialog
        if ($dialog.ShowDialog($w)) { Log "browsed $($dialog.FolderName)" } else { Log 'cancelled' }
    } else {
        Add-Type -AssemblyName System.Windows.Forms
        $dialog = New-Object Windows.Forms.FolderBrowserDialog
        if ($dialog.ShowDialog() -eq 'OK') { Log "browsed $($dialog.SelectedPath)" } else { Log 'cancelled' }
    }
})
$Pad.add_MouseDown({ Log "down $($_.ChangedButton) $($_.ClickCount) $([Windows.Input.Keyboard]::Modifiers)" })
function Get-Chosen { @($Fruit.SelectedItems | ForEach-Object Content | Sort-Object) -join ',' }
function Get-PadCorner { $corner = $Pad.PointToScreen([Windows.Point]::new(0, 0)); "$($corner.X),$($corner.Y)" }
Show-WpfWindow $w
